// Stands in for a login server such as Keycloak. It writes its public key, and a token for each role that lasts a day.
import { generateKeyPairSync, sign } from 'node:crypto'
import fs from 'node:fs'

const { publicKey, privateKey } = generateKeyPairSync('ed25519')
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')

fs.mkdirSync('dist/tokens', { recursive: true })
fs.writeFileSync('dist/tokens/keys.json', JSON.stringify({ keys: [publicKey.export({ format: 'jwk' })] }))
for (const role of ['viewer', 'agent', 'admin']) {
  const exp = Math.floor(Date.now() / 1000) + 24 * 3600
  const claims = { iss: 'https://login.example.com', aud: 'desk', sub: role, exp, realm_access: { roles: [role] } }
  const signed = `${encode({ alg: 'EdDSA' })}.${encode(claims)}`
  fs.writeFileSync(
    `dist/tokens/${role}`,
    `${signed}.${sign(null, Buffer.from(signed), privateKey).toString('base64url')}`,
  )
}
