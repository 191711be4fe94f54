name: list the paused work pools
ask: Which work pools are paused? List their names.
solution: |
  return (await api['POST /work_pools/filter'].all({})).filter((pool) => pool.is_paused).map(({ name }) => name)
writes: {}
check: |
  return answer.toSorted().join() === 'pool13,pool20,pool6'
