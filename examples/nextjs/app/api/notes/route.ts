import { NewNote, notes } from '@/lib/notes'

export const GET = (): Response => Response.json(notes)

export async function POST(request: Request): Promise<Response> {
  const { data, error } = NewNote.safeParse(await request.json())
  if (error) return Response.json(error.issues, { status: 400 })
  const note = { id: notes.length + 1, ...data }
  notes.push(note)
  return Response.json(note, { status: 201 })
}
