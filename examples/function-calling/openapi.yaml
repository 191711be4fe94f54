openapi: 3.1.0
info: { title: Notes, version: 1.0.0, description: A list of short notes. }
servers: [{ url: "http://127.0.0.1:3000" }]
paths:
  /notes:
    get:
      summary: List notes
      parameters:
        - { name: tag, in: query, description: Only the notes with this tag, schema: { type: string } }
      responses:
        "200":
          description: The notes
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Note" } } } }
    post:
      summary: Add a note
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Note" } } }
      responses:
        "201":
          description: The new note
          content: { application/json: { schema: { $ref: "#/components/schemas/Note" } } }
components:
  schemas:
    Note:
      type: object
      required: [id, text]
      properties:
        id: { type: integer, readOnly: true }
        text: { type: string }
        tag: { type: string }
