import { initTRPC } from '@trpc/server'
import { z } from 'zod'

const t = initTRPC.create()
const Note = z.object({ id: z.number(), text: z.string() })
const notes = []

const list = t.procedure
  .meta({ openapi: { method: 'GET', path: '/notes', summary: 'List the notes', protect: false } })
  .output(z.array(Note))
  .query(() => notes)

const add = t.procedure
  .meta({ openapi: { method: 'POST', path: '/notes', summary: 'Add a note', protect: false } })
  .input(Note.omit({ id: true }))
  .output(Note)
  .mutation(({ input }) => {
    notes.push({ id: notes.length + 1, ...input })
    return notes.at(-1)
  })

export const appRouter = t.router({ notes: { list, add } })
