import { createHash } from 'node:crypto'

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex')

export async function writePrivate(file: string, text: string): Promise<void> {
  const { writeFileSync } = await import('atomically')
  writeFileSync(file, text, { mode: 0o600 })
}
