import { headNoun } from '@x-cli/ir'

const VAGUE = new Set('key client node request actor object resource source target parent external'.split(' '))

/** Whether a field such as `client_id` could be about anything, and not about the API's own clients. */
export const isVague = (noun: string): boolean => VAGUE.has(noun)

const PLAIN_VALUES = new Set(
  'content message comment note description type status state token secret password email phone username language'.split(
    ' ',
  ),
)

/** Whether a field of this name holds a value of its own, even in an API that has an entity of that name. */
export const isPlainValue = (noun: string): boolean => PLAIN_VALUES.has(noun) || isVague(noun)

const BACKGROUND_WORK = new Set(['job', 'task', 'operation', 'action'])

/** Whether a reply may be the record of the work on a record, and not the record. */
export const isBackgroundWork = (nouns: string[]): boolean => nouns.some((noun) => BACKGROUND_WORK.has(headNoun(noun)))
