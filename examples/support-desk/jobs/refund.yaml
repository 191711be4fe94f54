name: refund a small invoice
ask: Refund invoice i1
as: { roles: [agent], env: { TENANT: acme } }
finds: [refund-invoice]
solution: |
  await api['refund-invoice']({ invoiceId: 'i1' })
writes: { billing.createRefund: 1 }
