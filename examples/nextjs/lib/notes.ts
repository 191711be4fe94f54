import 'server-only'
import { z } from 'zod'

export const NewNote = z.object({ text: z.string().describe('What to remember') })
export const Note = NewNote.extend({ id: z.int() })

export const notes: z.infer<typeof Note>[] = []
export const baseUrl = `http://127.0.0.1:${process.env.PORT ?? 3000}`
