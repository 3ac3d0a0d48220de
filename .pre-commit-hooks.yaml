- id: animaudit
  name: animaudit
  description: Audit the animation assets that a commit changes, and those that depend on its files.
  entry: animaudit check --changed
  args: [--] # a file's name may begin with a dash
  language: python
  require_serial: true
  always_run: true # a commit that only removes files names none
- id: animaudit-system
  name: animaudit
  description: The same, with the animaudit that is on the PATH.
  entry: animaudit check --changed
  args: [--]
  language: system
  require_serial: true
  always_run: true
