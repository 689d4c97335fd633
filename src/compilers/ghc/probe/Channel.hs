-- | The pipe to irlog, and one stream of records for each module. probe_reader.cpp reads them.
module Channel
  ( Channel, watched, connect, answer
  , Stream, newStream, record, flush
  , byte, number, string, name
  , position, rewind, since
  ) where

import Compat (FastString, uniqueOfFS, unpackFS)
import Control.Concurrent.MVar
import Control.Monad
import qualified Data.ByteString as Bytes
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Unsafe as Bytes
import Data.Char (ord)
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import Foreign
import System.Environment (getEnv)
import System.IO

data Channel = Channel
  { pipe :: MVar Handle
  , answers :: Handle
  , streams :: IORef Word32
  , watched :: [String] -- ^ what @record --why@ named
  }

connect :: IO Channel
connect = do
  folder <- getEnv "IRLOG_PROBE_FOLDER"
  names <- openFile (folder ++ "/watched") ReadMode
  hSetEncoding names utf8
  Channel
    <$> (openBinaryFile (folder ++ "/pipe") WriteMode >>= newMVar)
    <*> openBinaryFile (folder ++ "/answers") ReadMode
    <*> newIORef 0
    <*> (lines <$> hGetContents names)

-- | Waits for irlog to answer what was flushed.
answer :: Stream -> IO Char
answer = hGetChar . answers . channel

-- | Points to three words: the address of some bytes, how many are used, and how many there are.
newtype Buffer = Buffer (Ptr Int)

data Stream = Stream
  { channel :: Channel
  , index :: Word32
  , records :: !Buffer
  , newNames :: !Buffer -- ^ apart from the records, so that equal code has equal bytes
  , known :: !(IORef (IntMap.IntMap Int))
  , nameCount :: IORef Int
  }

newStream :: Channel -> IO Stream
newStream to =
  Stream to <$> atomicModifyIORef' (streams to) (\n -> (n + 1, n)) <*> buffer <*> buffer <*> newIORef IntMap.empty <*> newIORef 0
  where
    buffer = Buffer <$> callocArray 3

address :: Buffer -> Int -> IO (Ptr a)
address (Buffer words') offset = (`plusPtr` offset) <$> peek (castPtr words' :: Ptr (Ptr Word8))

used :: Buffer -> IO Int
used (Buffer words') = peekElemOff words' 1

put :: Buffer -> Int -> IO ()
put buffer@(Buffer words') value = do
  size <- used buffer
  room <- peekElemOff words' 2
  when (size == room) $ do
    old <- address buffer 0
    poke (castPtr words') =<< (reallocBytes old (2 * room + 256) :: IO (Ptr Word8))
    pokeElemOff words' 2 (2 * room + 256)
  at <- address buffer size
  poke at (fromIntegral value :: Word8)
  pokeElemOff words' 1 (size + 1)

-- | UTF-8, then a byte that UTF-8 never has.
putString :: Buffer -> String -> IO ()
putString buffer text = mapM_ (character . ord) text >> put buffer 0xff
  where
    character c
      | c < 0x80 = put buffer c
      | c < 0x800 = lead 0xc0 6 >> rest 0
      | c < 0x10000 = lead 0xe0 12 >> rest 6 >> rest 0
      | otherwise = lead 0xf0 18 >> rest 12 >> rest 6 >> rest 0
      where
        lead mark bits = put buffer (mark .|. shiftR c bits)
        rest bits = put buffer (0x80 .|. shiftR c bits .&. 0x3f)

byte :: Stream -> Char -> IO ()
byte stream = put (records stream) . ord

number :: Stream -> Int -> IO ()
number stream n
  | n < 0x80 = put (records stream) n
  | otherwise = put (records stream) (n .|. 0x80) >> number stream (unsafeShiftR n 7)

string :: Stream -> String -> IO ()
string = putString . records

-- | A string that is sent once, and then known by its number.
name :: Stream -> FastString -> IO ()
name stream text = readIORef (known stream) >>= maybe introduce (number stream) . IntMap.lookup (uniqueOfFS text)
  where
    introduce = do
      count <- atomicModifyIORef' (nameCount stream) (\n -> (n + 1, n))
      modifyIORef' (known stream) (IntMap.insert (uniqueOfFS text) count)
      put (newNames stream) (ord 'N') >> putString (newNames stream) (unpackFS text)
      number stream count

position :: Stream -> IO Int
position = used . records

truncateTo :: Buffer -> Int -> IO ()
truncateTo (Buffer words') = pokeElemOff words' 1

-- | Takes back what was written after a position in the current record.
rewind :: Stream -> Int -> IO ()
rewind = truncateTo . records

view :: Buffer -> Int -> IO Bytes.ByteString
view buffer from = do
  size <- used buffer
  start <- address buffer from
  Bytes.unsafePackCStringLen (start, size - from)

-- | What was written after a position. It lasts until the next write.
since :: Stream -> Int -> IO Bytes.ByteString
since = view . records

record :: Stream -> Char -> IO a -> IO a
record stream tag fields = do
  result <- byte stream tag >> fields
  size <- position stream
  when (size > 0x10000) (flush stream)
  return result

flush :: Stream -> IO ()
flush stream = withMVar (pipe (channel stream)) $ \out -> do
  let buffers = [newNames stream, records stream]
  parts <- mapM (`view` 0) buffers
  Builder.hPutBuilder out (foldMap Builder.word32LE [index stream, fromIntegral (sum (map Bytes.length parts))])
  mapM_ (Bytes.hPut out) parts >> hFlush out
  mapM_ (`truncateTo` 0) buffers
