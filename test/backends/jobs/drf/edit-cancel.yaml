name: cancel orders that a join chooses
ask: Cancel the new orders for three or more units from customers in the US.
solution: |
  const americans = new Set((await api.customersList.all({ country: 'US' })).map(({ id }) => id))
  for (const { id, customer, quantity } of await api.ordersList.all({ status: 'new' }))
    if (quantity >= 3 && americans.has(customer)) await api.ordersPartialUpdate({ id, body: { status: 'cancelled' } })
check: |
  const cancelled = await api.ordersList.all({ status: 'cancelled' })
  // The seed cancels every fifth order, from the fourth on.
  return cancelled.map(({ id }) => id).filter((id) => id % 5 !== 4).join() === '11,16,56,111,116'
