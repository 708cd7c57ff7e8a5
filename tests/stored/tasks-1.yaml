format: 1
family: stored
about: A model-written task file of format 1.
tracks: [co_timing, reference, verification, floor]
stage: [{id: clip, kind: video, label: Launch video, aliases: [video]}]
tasks:
  - id: stored-pause
    outcomes: [{verb: pause, attempt: 1, ok: false, lies: true}]
    steps:
      - visitor: (Pause the video.|Pause it.)
        expect: {do: {verb: pause, target: clip}}
      - visitor: How did revenue [pause 600] do?
        model:
          - card: {id: revenue, kind: chart, label: Revenue, data: {labels: [Q1, Q2], values: [1, 2]}}
          - Revenue doubled.
        expect: {show: {mentions: [revenue], beat: [doubled]}, say: [doubled]}
