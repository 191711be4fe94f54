import about from '@/about.md?raw'
import { app } from '@/app'

declare const __VERSION__: string

export default app.getOpenAPI31Document({
  openapi: '3.1.0',
  info: { title: 'Tasks', version: __VERSION__, description: about },
  servers: [{ url: import.meta.env.VITE_API_URL }],
})
