name: release
description: Publish the current commit with notes made from its history, and tag it
timeout: 2m
inputs:
  - { name: version, description: Such as 1.2.0, schema: { type: string, pattern: '^\d+\.\d+\.\d+$' } }
  - { name: channel, enum: [stable, beta], default: stable }
steps:
  - name: clean
    description: Stop if anything is uncommitted
    cli: git_changes
    success: $output == ''

  - name: head
    cli: git_head

  - name: previous
    endpoint: getLatestRelease
    success: $statusCode == 200 || $statusCode == 404

  - name: notes
    cli: git_subjects
    inputs:
      args:
        since: $steps.previous.response.body.commit? # absent before the first release

  - name: create
    endpoint: createRelease
    inputs:
      body:
        version: $input.version
        channel: $input.channel
        commit: $steps.head.output
        notes: $steps.notes.output

  - name: published
    endpoint: getRelease
    inputs:
      path_params: { id: $steps.create.response.body.id }
    retry:
      until: $response.body.state == 'published'
      delay: 200ms

  - name: tag
    cli: git_tag
    inputs:
      args:
        tag: v{{ $input.version }}
        commit: $steps.head.output
        message: "Release {{ $input.version }}\n\n{{ $steps.notes.output }}"
outputs:
  id: $steps.create.response.body.id
  tag: v{{ $input.version }}
  notes: $steps.notes.output
