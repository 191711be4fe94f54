name: name the flow that crashes most
ask: Which flow has the most crashed runs? Give its name.
solution: |
  const crashed = await api['POST /flow_runs/filter'].all({ body: { flow_runs: { state: { type: { any_: ['CRASHED'] } } } } })
  const countCrashes = ({ id }) => crashed.filter(({ flow_id }) => flow_id === id).length
  return (await api['POST /flows/filter'].all({})).sort((a, b) => countCrashes(b) - countCrashes(a))[0].name
writes: {}
check: |
  return answer === 'flow0'
