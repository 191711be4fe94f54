openapi: 3.1.0
info: { title: Customers, version: 1.0.0 }
servers: [{ url: "http://127.0.0.1:4101" }]
security: [{ token: [] }]
paths:
  /customers/search:
    parameters: [{ $ref: "#/components/parameters/tenantId" }]
    post:
      operationId: searchCustomers
      summary: Find customers by name or e-mail address
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [text], properties: { text: { type: string } } }
      responses:
        200:
          description: The customers that match
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Customer" } }
  /customers/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - $ref: "#/components/parameters/tenantId"
    get:
      operationId: getCustomer
      summary: Get a customer
      responses:
        200: { $ref: "#/components/responses/Customer" }
    patch:
      operationId: updateCustomer
      summary: Change a customer
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Customer" }
      responses:
        200: { $ref: "#/components/responses/Customer" }
    delete:
      operationId: deleteCustomer
      summary: Delete a customer for good
      responses:
        204: { description: Deleted }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    tenantId: { name: tenantId, in: query, required: true, schema: { type: string } }
  responses:
    Customer:
      description: The customer
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Customer" }
  schemas:
    Customer:
      type: object
      properties:
        id: { type: string, readOnly: true }
        name: { type: string }
        email: { type: string }
        nationalId: { type: string }
        creditLimit: { type: integer }
