name: change a customer's e-mail address
ask: Change the e-mail address of customer c1 to ada@byron.example
as: { roles: [agent], env: { TENANT: acme } }
finds: [crm.editCustomer]
setup: |
  await api.crm.editCustomer({ id: 'c1', body: { email: 'old@example.com' } })
solution: |
  await api.crm.editCustomer({ id: 'c1', body: { email: 'ada@byron.example' } })
writes: { crm.editCustomer: 1 }
check: |
  return (await api.crm.getCustomer({ id: 'c1' })).email === 'ada@byron.example'
