import fs from 'node:fs'
import { decodeTextFile, InputError, messageOf } from '@x-cli/util'

export interface TlsFiles {
  caFile?: string
  certFile?: string
  keyFile?: string
}

export interface TlsSettings {
  ca?: string[]
  cert?: string
  key?: string
}

/** Reads and checks the certificate files, so that a bad one fails at the start and not at the first call. */
export async function loadTls({ caFile, certFile, keyFile }: TlsFiles): Promise<TlsSettings> {
  if (!caFile && !certFile && !keyFile) return {}
  const { createSecureContext, rootCertificates } = await import('node:tls')
  const settings: TlsSettings = {}
  if (caFile) settings.ca = [...rootCertificates, ...extraCertificates(), readPem(caFile, 'CERTIFICATE')]
  if (!certFile && !keyFile) return settings
  if (!certFile) throw new InputError(`${keyFile}: a client key needs its certificate too.`)
  const identity = { cert: readPem(certFile, 'CERTIFICATE'), key: readPem(keyFile ?? certFile, 'PRIVATE KEY') }
  try {
    createSecureContext(identity)
  } catch (error) {
    throw new InputError(`${certFile}: needs the key that belongs to it, without a passphrase (${messageOf(error)}).`)
  }
  return { ...settings, ...identity }
}

/** A list of one's own replaces what Node adds from this variable. Node has warned already if it cannot be read. */
function extraCertificates(): string[] {
  const file = process.env.NODE_EXTRA_CA_CERTS
  return file && fs.existsSync(file) ? [fs.readFileSync(file, 'utf8')] : []
}

function readPem(file: string, label: string): string {
  let text: string
  try {
    text = decodeTextFile(fs.readFileSync(file))
  } catch (error) {
    throw new InputError(`${file}: cannot be read as PEM text (${messageOf(error)}).`)
  }
  if (!text.includes(`${label}-----`)) throw new InputError(`${file}: holds no ${label.toLowerCase()} in PEM form.`)
  return text
}
