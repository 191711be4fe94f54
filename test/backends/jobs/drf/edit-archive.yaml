name: archive what is sold out
ask: Archive every product that is out of stock.
solution: |
  for (const { id, stock } of await api.productsList.all({ archived: false }))
    if (stock === 0) await api.productsPartialUpdate({ id, body: { archived: true } })
check: |
  const archived = await api.productsList.all({ archived: true })
  return archived.map(({ id }) => id).join() === '1,7,10,13,19,25,28,31,37,43,46,49,55'
