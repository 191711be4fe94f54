name: raise the prices of a category
ask: Raise the prices in "Category 3" by 10%, except for archived products.
solution: |
  const category = (await api.categoriesList({})).find(({ name }) => name === 'Category 3').id
  for (const { id, price } of await api.productsList.all({ category, archived: false }))
    await api.productsPartialUpdate({ id, body: { price: (Number(price) * 1.1).toFixed(2) } })
check: |
  const raised = [4, 11, 18, 32, 39, 46, 53, 60]
  const products = await api.productsList.all({})
  const toPrice = (id) => ((id * 3 - 1.5) * (raised.includes(id) ? 1.1 : 1)).toFixed(2)
  return products.length === 60 && products.every(({ id, price }) => price === toPrice(id))
