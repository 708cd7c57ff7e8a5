"""Results as a terminal table, HTML, Markdown or JUnit."""
