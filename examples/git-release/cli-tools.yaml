tools:
  - name: git_changes
    description: List the files that have uncommitted changes
    command: git
    subcommand: [status, --porcelain, --untracked-files=no]
    read_only: true

  - name: git_head
    description: Give the hash of the current commit
    command: git
    subcommand: [rev-parse, HEAD]
    read_only: true

  - name: git_subjects
    description: List the subjects of commits, newest first
    command: git
    subcommand: [log, "--format=- %s", HEAD, --not]
    read_only: true
    args:
      - { name: since, position: 0, description: Leave out this commit and its ancestors }

  - name: git_tag
    description: Create an annotated tag
    command: git
    subcommand: [tag, --annotate, --file=-]
    stdin: $input.message
    output: none
    args:
      - { name: tag, position: 0, required: true }
      - { name: commit, position: 1, description: The current commit by default }
      - { name: message, required: true }
