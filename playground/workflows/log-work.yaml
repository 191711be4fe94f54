name: log_work
description: Record work that is already done
inputs:
  - { name: title, type: string, description: What was done }
steps:
  - name: create
    endpoint: createTask
    inputs:
      body: { title: $input.title }
  - name: finish
    endpoint: updateTask
    inputs:
      path_params: { taskId: $steps.create.response.body.id }
      body: { status: done }
