export default {
  name: 'support-desk',
  instructions: 'agent-guide.md',
  workflows: 'workflows/*.yaml',
  jobs: 'jobs',
  operations: {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is read when serving
    '*': { fixed: { tenantId: '${TENANT}' }, mask: ['**.nationalId', '**.cardNumber'] },
    'effect:write': { roles: ['agent', 'admin'] },
    'method:DELETE': { confirm: true, roles: ['admin'] },
    'refund-invoice': { availableWhen: "$record#/state == 'paid'" },
  },
  apis: {
    crm: {
      openapi: 'crm.yaml',
      operations: {
        searchCustomers: { readOnly: true, keywords: ['client', '客户'], select: ['id', 'name', 'email'] },
        updateCustomer: { name: 'editCustomer', hide: ['body.creditLimit'] },
      },
    },
    billing: {
      openapi: 'billing.yaml',
      operations: {
        createRefund: { workflowOnly: true },
        discountInvoice: {
          availableWhen: "$record#/state == 'open'",
          restrict: { 'body.euros': { minimum: 1, maximum: 20 } },
        },
      },
    },
  },
}
