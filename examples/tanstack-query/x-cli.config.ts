import { tanstackQuery } from './tanstack-query.js'

export default {
  name: 'notes',
  openapi: 'openapi.yaml',
  client: 'src/generated/api',
  outDir: 'src/generated',
  // A front end needs no skills.
  formats: [],
  // The file lands in src/generated/tanstack-query/notes.
  emitters: [tanstackQuery({ client: '../../api/index.js' })],
}
