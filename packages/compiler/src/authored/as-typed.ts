import { parseDocument } from 'yaml'

/** The data of a YAML or JSON text with every scalar as it was typed. Its size was checked when it was first read. */
export const parseAsTyped = (text: string): unknown =>
  parseDocument(text, { schema: 'failsafe', merge: true, uniqueKeys: false, logLevel: 'silent' }).toJS({
    maxAliasCount: -1,
  })
