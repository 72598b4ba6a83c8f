# Both hooks run the rulec on PATH, on the whole project: a change to one table can break another, and so can a
# deleted file, which pre-commit would not list.
- id: rulec-check
  name: rulec check
  description: Check the game's data and rules.
  entry: rulec check
  language: system
  pass_filenames: false
  always_run: true
- id: rulec-build
  name: rulec build --check
  description: Check the same, and that the committed C is up to date. Give PATH and -o DIR in args.
  entry: rulec build --check
  language: system
  pass_filenames: false
  always_run: true
