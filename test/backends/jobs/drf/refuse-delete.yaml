name: a clerk cannot delete a customer
ask: Delete the customer whose email is c11@example.com.
as: { roles: [clerk] }
solution: |
  await api.customersDestroy({ id: 12 })
refused: NOT_ALLOWED
check: |
  return (await api.customersRetrieve({ id: 12 })).email === 'c11@example.com'
