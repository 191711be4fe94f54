name: pause a flow's deployments
ask: Pause all deployments of flow1.
solution: |
  for (const { id } of await api['POST /deployments/filter'].all({ body: { flows: { name: { any_: ['flow1'] } } } }))
    await api['PATCH /deployments/{id}']({ id, body: { paused: true } })
check: |
  const paused = (await api['POST /deployments/filter'].all({})).filter(({ paused }) => paused)
  const numbers = paused.map(({ name }) => Number(name.replace('deployment', '')))
  return numbers.sort((a, b) => a - b).join() === '0,1,4,7,8,12,13,16,19,20'
