// The inspector's own texts. Errors of the compiler and the runtime are shown as an agent gets them.
import type { Session } from '@x-cli/compiler'
import type { Lang } from '@x-cli/ir'
import { en } from './en.js'
import { zh } from './zh.js'

export type Words = typeof en

export const WORDS: Record<Lang, Words> = { en, zh }

/** The language of whatever belongs to no skill. */
export const findLanguage = ({ state }: Session): Lang => state.skills[0]?.ir.lang ?? 'en'
