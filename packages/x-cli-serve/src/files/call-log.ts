import fs from 'node:fs'
import { InputError, messageOf } from '@x-cli/util'

/** Appends a JSON line for each call. The file is opened anew each time, so it can be rotated. */
export function openCallLog(file: string): (call: object) => void {
  const append = (text: string): void => fs.appendFileSync(file, text, { mode: 0o600 })
  try {
    append('')
  } catch (error) {
    throw new InputError(`${file}: the log cannot be written (${messageOf(error)}).`)
  }
  let hasWarned = false
  return (call) => {
    try {
      append(`${JSON.stringify({ time: new Date().toISOString(), ...call })}\n`)
    } catch (error) {
      // The call has been made, so a full disk must not lose its reply.
      if (!hasWarned) console.error(`${file}: the log cannot be written (${messageOf(error)}).`)
      hasWarned = true
    }
  }
}
