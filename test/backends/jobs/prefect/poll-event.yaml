name: wait until an event is stored
ask: >-
  Emit the event "backup.done" for the resource "db.main". Wait until it can be read back, and tell me how many such
  events there are then.
solution: |
  const resource = { 'prefect.resource.id': 'db.main' }
  // Prefect drops an event whose id it has seen.
  const id = `6f1c1d0e-8a52-4b7e-9c3d-${Date.now().toString(16).padStart(12, '0')}`
  await api['POST /events']({ body: [{ id, event: 'backup.done', occurred: new Date().toISOString(), resource }] })
  for (;;) {
    const { total } = await api['POST /events/filter']({ body: { filter: { event: { name: ['backup.done'] } } } })
    if (total > 0) return total
    await new Promise((resolve) => setTimeout(resolve, 500))
  }
writes: { "POST /events": 1 }
check: |
  const { events } = await api['POST /events/filter']({ body: { filter: { event: { name: ['backup.done'] } } } })
  return events.length === 1 && events[0].resource['prefect.resource.id'] === 'db.main' && Number(answer) === 1
