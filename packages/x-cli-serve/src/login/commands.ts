// `login`, `logout` and `status` of the shell client.
import { spawn } from 'node:child_process'
import { CallError } from '@x-cli/ir'
import type { Account } from '@x-cli/runtime'
import { InputError, UsageError } from '@x-cli/util'
import type { ServeFlags } from '../flags.js'
import { openServed, withInstalled } from '../open.js'

type Flags = ServeFlags & { api?: string }

export const login = (flags: Flags & { device?: true; browser?: boolean }): Promise<void> =>
  forEachAccount(flags, async (account, say) => {
    const started = await account.logIn(flags.device && 'device_code')
    if (started) {
      console.error(say(`To log in, open ${started.url}`))
      if (started.userCode) console.error(`The code is ${started.userCode}`)
      else if (flags.browser) openBrowser(started.url)
      await started.done
    }
    console.log(say('Logged in.'))
  })

export const logout = (flags: Flags): Promise<void> =>
  forEachAccount(flags, async (account, say) => console.log(say(await account.logOut())))

export const status = (flags: Flags): Promise<void> =>
  forEachAccount(flags, async (account, say) => {
    const { isLoggedIn, text } = await account.status()
    if (!isLoggedIn) process.exitCode = 1
    console.log(say(text))
  })

async function forEachAccount(
  flags: Flags,
  work: (account: Account, say: (text: string) => string) => Promise<void>,
): Promise<void> {
  const skill = await openServed({ ...withInstalled(flags), watch: false })
  try {
    const accounts = [...(await skill.accounts())].filter(([api]) => flags.api === undefined || api === flags.api)
    if (accounts.length === 0 && flags.api) throw new UsageError(`No API named "${flags.api}" has a login.`)
    if (accounts.length === 0) {
      throw new InputError('Nothing here logs in: the credentials are fixed, or there are none. See auth.example.yaml.')
    }
    for (const [api, account] of accounts) await work(account, (text) => (api ? `${api}: ${text}` : text))
  } catch (error) {
    throw error instanceof CallError ? new InputError(error.message) : error
  } finally {
    await skill.close()
  }
}

/** No shell reads the address, whose `&` would end a command. */
function browserCommand(url: string, platform = process.platform): [string, ...string[]] {
  if (platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler', url]
  return [platform === 'darwin' ? 'open' : 'xdg-open', url]
}

/** The address has been printed, so a browser that does not open is no failure. */
function openBrowser(url: string): void {
  if (!/^https?:/.test(url)) return
  const [command, ...args] = browserCommand(url)
  spawn(command, args, { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref()
}
