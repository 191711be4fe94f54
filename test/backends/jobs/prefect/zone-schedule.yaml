name: schedule a deployment in a time zone
ask: Have deployment2 run every weekday at 7:30 in the morning, Berlin time.
solution: |
  const { id } = await api['GET /deployments/name/{flow_name}/{deployment_name}']({
    flow_name: 'flow2',
    deployment_name: 'deployment2',
  })
  const schedule = { cron: '30 7 * * 1-5', timezone: 'Europe/Berlin' }
  await api['POST /deployments/{id}/schedules']({ id, body: [{ schedule, active: true }] })
check: |
  const body = { deployments: { name: { any_: ['deployment2'] } } }
  const [{ schedules }] = await api['POST /deployments/filter']({ body })
  if (schedules.length !== 1) return schedules
  const [{ active, schedule }] = schedules
  return active && schedule.timezone === 'Europe/Berlin' && /^30 0?7 \* \* (1-5|mon-fri)$/i.test(schedule.cron)
