openapi: 3.1.0
info: { title: Releases, version: 1.0.0, description: Builds and publishes releases of a repository. }
servers: [{ url: "http://127.0.0.1:4010" }]
paths:
  /releases:
    post:
      operationId: createRelease
      summary: Start building a release
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Release" } } }
      responses:
        "202": { $ref: "#/components/responses/Release" }
        "409": { description: This version exists }
  /releases/latest:
    get:
      operationId: getLatestRelease
      summary: Read the newest release
      responses:
        "200": { $ref: "#/components/responses/Release" }
        "404": { description: There is none yet }
  /releases/{id}:
    get:
      operationId: getRelease
      summary: Read one release
      parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
      responses:
        "200": { $ref: "#/components/responses/Release" }
        "404": { description: No such release }
components:
  responses:
    Release:
      description: The release
      content: { application/json: { schema: { $ref: "#/components/schemas/Release" } } }
  schemas:
    Release:
      type: object
      required: [id, version, commit, state]
      properties:
        id: { type: integer, readOnly: true }
        version: { type: string }
        commit: { type: string }
        notes: { type: string }
        channel: { type: string, enum: [stable, beta] }
        state: { type: string, enum: [building, published], readOnly: true }
