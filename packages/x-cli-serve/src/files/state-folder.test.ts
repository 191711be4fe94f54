import { expect, test } from 'vitest'
import { stateFolder } from './state-folder.js'

test.each([
  ['linux', '/home/ada', {}, '/home/ada/.local/state/x-cli'],
  ['linux', '/home/ada', { XDG_STATE_HOME: '/state' }, '/state/x-cli'],
  ['linux', '/home/ada', { XDG_STATE_HOME: 'state', X_CLI_HOME: '' }, '/home/ada/.local/state/x-cli'],
  ['darwin', '/Users/ada', {}, '/Users/ada/Library/Application Support/x-cli'],
  ['darwin', '/Users/ada', { X_CLI_HOME: '/own' }, '/own'],
  ['win32', 'C:\\Users\\小明', {}, 'C:\\Users\\小明\\AppData\\Local\\x-cli'],
  ['win32', 'C:\\Users\\ada', { LOCALAPPDATA: 'D:\\Local' }, 'D:\\Local\\x-cli'],
  ['win32', 'C:\\Users\\ada', { X_CLI_HOME: 'E:/own' }, 'E:\\own'],
])('the state folder on %s, at home in %s, with %o', (platform, home, env, expected) => {
  expect(stateFolder({ platform, home, env })).toBe(expected)
})
