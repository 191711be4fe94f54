name: list the errors of a day in New York
ask: Which errors were logged on 2 March 2026, New York time? List their messages.
solution: |
  const timestamp = { after_: '2026-03-02T00:00:00-05:00', before_: '2026-03-02T23:59:59.999-05:00' }
  const logs = await api['POST /logs/filter'].all({ body: { logs: { level: { ge_: 40 }, timestamp } } })
  return logs.map(({ message }) => message)
writes: {}
check: |
  return answer.toSorted().join() === 'Line 35,Line 42,Line 49'
