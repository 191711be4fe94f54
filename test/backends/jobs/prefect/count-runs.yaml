name: count with a nested filter
ask: How many flow runs with the tag "nightly" have completed?
solution: |
  const flow_runs = { tags: { all_: ['nightly'] }, state: { type: { any_: ['COMPLETED'] } } }
  return api['POST /flow_runs/count']({ body: { flow_runs } })
writes: {}
check: |
  return Number(answer) === 6
