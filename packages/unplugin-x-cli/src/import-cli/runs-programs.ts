// Known signs of an argument that makes a program run another, or load code. Their absence proves nothing.
import type { Flag } from './flags.js'
import { toName } from './usage.js'

const PROGRAM = /(^|_)(cmd|commands?|prog|program|exec|executable|shell|editor|pager|browser|script|interpreter)$/
const VALUE_FLAG =
  /(^|_)(exec|execdir|eval|rsh|ssh|askpass|hooks?|plugins?|helper|preload|require|import|loader|pre|(diff|merge)?tool|(upload|receive)_pack|load_extension|checkpoint_action)$|^(exec|execute|run|on)_/
const SWITCH = /^(edit|editor|exec|shell|pager|paginate|open|web|browser|ext_diff|ext_grep|textconv)$|^(re)?edit_/
const ACTION =
  /\b(run|runs|execute[sd]?|invoke|spawn|launch|call|pipe|filter through)\b[^.;]{0,40}\b(command|program|script|shell|executable|binary|interpreter|code)s?\b/i
const NOUN =
  /\b(shell|external|python|javascript|lua) (command|program|script|code|tool)|\b(command|program|script|executable|binary) (to|that|used|which|for)\b|\bpath (to|of) (\S+ ){0,3}(executable|binary|program)\b/i
const SWITCH_ACTION =
  /\b(open|launch|start|invoke|spawn)s? [^.;]{0,30}\b(editor|browser|pager|shell)\b|\bimport and run\b/i
/** `git clone --config` and `ssh -o` reach settings that name programs. */
const SETTING = /^(c|o|config|option|config_env)$/

export const namesProgram = (placeholder: string): boolean => PROGRAM.test(toName(placeholder))

export function runsPrograms({ flag, values, description }: Flag): boolean {
  const name = toName(flag)
  if (name.startsWith('no_')) return false
  if (SWITCH.test(name) || SWITCH_ACTION.test(description)) return true
  if (values.length === 0) return false
  const [sentence = ''] = description.split(/[.:]\s/)
  return (
    [flag, ...values].some(namesProgram) ||
    VALUE_FLAG.test(name) ||
    (SETTING.test(name) && /\w>?=/.test(values.join(' '))) ||
    ACTION.test(sentence) ||
    NOUN.test(sentence)
  )
}
