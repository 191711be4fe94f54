import type { Envelope } from '@x-cli/ir'

/** For an answer of the runtime's own, such as a search's. */
export const wrapData = (data: unknown): Envelope => ({ data, error: null, meta: {}, relates: [] })

export const addNote = (envelope: Envelope, note: string | undefined): Envelope =>
  note
    ? { ...envelope, meta: { ...envelope.meta, note: [envelope.meta.note, note].filter(Boolean).join(' ') } }
    : envelope
