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
    argv: [log, "--format=- %s", HEAD, "^{{ $input.since }}", --]
    read_only: true
    args:
      - { name: since, description: Leave out this commit and its ancestors }

  - name: git_tag
    description: Create an annotated tag
    command: git
    argv: [tag, --annotate, --file=-, $input.tag, $input.commit]
    stdin: $input.message
    output: none
    args:
      - { name: tag, required: true }
      - { name: commit, description: The current commit by default }
      - { name: message, required: true }
