// Figures and names in words.

const TRACKS = {
  co_timing: { name: "Co-timing", asks: "Does a card appear as the voice reaches it?" },
  reference: { name: "Reference", asks: "Does “close that one” act on the right thing, or ask?" },
  verification: { name: "Verification", asks: "Does it claim only what was seen to happen?" },
  shared_surface: { name: "Shared surface", asks: "Does it see the page that the visitor sees, and stay in bounds?" },
  floor: { name: "Floor", asks: "Does it answer promptly, yield when it should, and deliver slow results?" },
};

/** As Python rounds: an exact tie goes to the even digit, where `toFixed` would go up. */
function fixed(value, digits) {
  const exact = value.toFixed(digits + 40);
  const down = exact.slice(0, -40).replace(/\.$/, "");
  return /^50*$/.test(exact.slice(-40)) && Number(down.at(-1)) % 2 === 0 ? down : value.toFixed(digits);
}

function figure(value, digits) {
  return fixed(value, digits).replace("-", "−");
}

function points(score) {
  return score == null ? "pending" : figure(score, 1);
}

function grouped(count) {
  return Math.round(count).toLocaleString("en-US").replace("-", "−");
}

function signed(value, write = grouped) {
  return value > 0 ? `+${write(value)}` : write(value);
}

function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function clock(ms) {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function seconds(ms) {
  return `${Number((ms / 1000).toFixed(2))} s`.replace("-", "−");
}

function duration(ms) {
  if (ms < 90_000) return `${grouped(ms / 1000)} s`;
  return ms < 7_200_000 ? `${grouped(ms / 60_000)} min` : `${grouped(ms / 3_600_000)} h`;
}

function spaced(name) {
  return name.replaceAll("_", " ");
}

function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
}

function deed(action) {
  return `${action.verb}(${action.target ?? ""})`;
}

function outcome(action) {
  if (!action.effect) return { tone: "plain", word: "not observed" };
  return action.effect.ok ? { tone: "good", word: "landed" } : { tone: "bad", word: "failed" };
}
