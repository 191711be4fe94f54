import type { ReactNode } from 'react'
import { createClient } from '#x-cli/notes'
import { baseUrl } from '@/lib/notes'

export const dynamic = 'force-dynamic'

export default async function Page(): Promise<ReactNode> {
  const reply = await createClient({ baseUrl }).listNotes()
  if (!reply.ok) return <p>The notes cannot be read.</p>
  return (
    <ul>
      {reply.data.map(({ id, text }) => (
        <li key={id}>{text}</li>
      ))}
    </ul>
  )
}
