name: an operator cannot delete a work pool
ask: Delete the work pool pool5.
as: { roles: [operator] }
solution: |
  await api['DELETE /work_pools/{name}']({ name: 'pool5' })
refused: NOT_ALLOWED
check: |
  return (await api['GET /work_pools/{name}']({ name: 'pool5' })).name === 'pool5'
