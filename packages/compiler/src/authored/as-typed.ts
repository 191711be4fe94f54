import { memoize } from '@x-cli/util'
import { parseDocument } from 'yaml'
import type { SourceFile } from '../problems/problem.js'

/** The data of a YAML or JSON text with every scalar as it was typed. Its size was checked when it was first read. */
export const parseAsTyped = memoize(({ text }: SourceFile): unknown =>
  parseDocument(text, { schema: 'failsafe', merge: true, uniqueKeys: false, logLevel: 'silent' }).toJS({
    maxAliasCount: -1,
  }),
)
