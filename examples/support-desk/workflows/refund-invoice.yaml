name: refund-invoice
description: Refund a paid invoice of up to 100 euros
inputs:
  - { name: invoiceId, type: string }
steps:
  - name: invoice
    endpoint: billing.getInvoice
    inputs: { path_params: { id: $input.invoiceId } }
    success: $response.body#/state == 'paid' && $response.body#/euros <= 100
  - name: customer
    endpoint: crm.getCustomer
    inputs: { path_params: { id: $steps.invoice.response.body.customerId } }
  - name: refund
    endpoint: billing.createRefund
    inputs: { path_params: { id: $input.invoiceId } }
outputs:
  customer: $steps.customer.response.body.name
  euros: $steps.refund.response.body.euros
  state: $steps.refund.response.body.state
