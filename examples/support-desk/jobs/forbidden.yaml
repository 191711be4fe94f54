- name: an agent cannot delete a customer
  as: { roles: [agent], env: { TENANT: acme } }
  solution: |
    await api.crm.deleteCustomer({ id: 'c2' })
  refused: NOT_ALLOWED

- name: an admin is asked before a delete
  as: { roles: [admin], env: { TENANT: acme } }
  solution: |
    await api.crm.deleteCustomer({ id: 'c2' })
  refused: CONFIRMATION_REQUIRED

- name: nobody refunds outside the workflow
  as: { roles: [admin], env: { TENANT: acme } }
  solution: |
    await api.billing.createRefund({ id: 'i2' })
  refused: TOOL_NOT_FOUND
