- reason: The mirror warms up after each start.
  match:
    - mirror is cold
    - {text: mirror is empty, when: entries == 0}
