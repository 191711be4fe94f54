openapi: 3.1.0
info: { title: Billing, version: 1.0.0 }
servers: [{ url: "http://127.0.0.1:4102" }]
security: [{ token: [] }]
paths:
  /invoices:
    get:
      operationId: listInvoices
      summary: List a customer's invoices
      parameters:
        - { name: customerId, in: query, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/tenantId"
      responses:
        200:
          description: The invoices
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Invoice" } }
  /invoices/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - $ref: "#/components/parameters/tenantId"
    get:
      operationId: getInvoice
      summary: Get an invoice
      responses:
        200: { $ref: "#/components/responses/Invoice" }
  /invoices/{id}/refunds:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - $ref: "#/components/parameters/tenantId"
    post:
      operationId: createRefund
      summary: Pay an invoice back
      responses:
        200: { $ref: "#/components/responses/Invoice" }
  /invoices/{id}/discount:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - $ref: "#/components/parameters/tenantId"
    post:
      operationId: discountInvoice
      summary: Take an amount off an invoice
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [euros], properties: { euros: { type: integer } } }
      responses:
        200: { $ref: "#/components/responses/Invoice" }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    tenantId: { name: tenantId, in: query, required: true, schema: { type: string } }
  responses:
    Invoice:
      description: The invoice
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Invoice" }
  schemas:
    Invoice:
      type: object
      properties:
        id: { type: string }
        customerId: { type: string }
        euros: { type: integer }
        state: { type: string, enum: [paid, refunded, open] }
        payment: { type: object, properties: { cardNumber: { type: string } } }
