name: list the orders of a day in Tokyo
ask: List the ids of the orders that were placed on 10 March 2026, Tokyo time.
solution: |
  const toDay = (time) => new Date(time).toLocaleDateString('en-CA', { timeZone: 'Asia/Tokyo' })
  return (await api.ordersList.all({})).filter((order) => toDay(order.placed_at) === '2026-03-10').map(({ id }) => id)
writes: {}
check: |
  return answer.map(Number).sort((a, b) => a - b).join() === '43,44,45,46,47'
