import express from 'express'
import { plants } from './plants.js'

const app = express()
app.use(express.json())
app.use('/plants', plants)
// x-cli-ignore
app.get('/health', (_request, response) => response.send('ok'))
app.listen(process.env.PORT ?? 3000, '127.0.0.1')
