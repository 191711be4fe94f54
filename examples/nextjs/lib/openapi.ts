import { z } from 'zod'
import { NewNote, Note } from '@/lib/notes'

const json = (schema: z.ZodType): object => ({ 'application/json': { schema: z.toJSONSchema(schema) } })

export default {
  openapi: '3.1.0',
  info: { title: 'Notes', version: '1' },
  servers: [{ url: 'http://127.0.0.1:3000' }],
  paths: {
    '/api/notes': {
      get: {
        operationId: 'listNotes',
        summary: 'List the notes',
        responses: { 200: { description: 'The notes', content: json(z.array(Note)) } },
      },
      post: {
        operationId: 'addNote',
        summary: 'Add a note',
        requestBody: { required: true, content: json(NewNote) },
        responses: { 201: { description: 'The new note', content: json(Note) } },
      },
    },
  },
}
