name: finish_task
description: Note on a task which Node.js it was checked with, then mark it done
inputs:
  - { name: taskId, type: string, description: The task to finish }
steps:
  - name: node
    cli: node_version
  - name: comment
    endpoint: addComment
    inputs:
      path_params: { taskId: $input.taskId }
      body: { text: "Checked with Node.js {{ $steps.node.output.version }}" }
  - name: finish
    endpoint: updateTask
    inputs:
      path_params: { taskId: $input.taskId }
      body: { status: done }
