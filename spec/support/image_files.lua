-- Image files for specs, made from RGBA bytes with the top row first.

local image_files = {}

local function little_endian(value, size)
  local bytes = {}
  for index = 1, size do
    bytes[index] = bit.band(bit.rshift(value, 8 * (index - 1)), 255)
  end
  return string.char(unpack(bytes))
end

local function big_endian(value)
  return little_endian(value, 4):reverse()
end

local function crc32(text)
  local crc = -1
  for index = 1, #text do
    crc = bit.bxor(crc, text:byte(index))
    for _ = 1, 8 do
      crc = bit.bxor(bit.rshift(crc, 1), bit.band(0xedb88320, -bit.band(crc, 1)))
    end
  end
  return bit.bnot(crc)
end

local function adler32(text)
  local low, high = 1, 0
  for index = 1, #text do
    low = (low + text:byte(index)) % 65521
    high = (high + low) % 65521
  end
  return high * 65536 + low
end

--- A zlib stream that stores up to 64 KB as they are.
function image_files.deflated(bytes)
  local sizes = little_endian(#bytes, 2) .. little_endian(bit.bnot(#bytes), 2)
  return "\120\1\1" .. sizes .. bytes .. big_endian(adler32(bytes))
end

local function chunk(name, data)
  return big_endian(#data) .. name .. data .. big_endian(crc32(name .. data))
end

--- Up to 64 KB of pixels, uncompressed. `layout` is the header's bytes for depth and colour type.
function image_files.png(width, height, pixels, layout)
  local rows = pixels:gsub(("."):rep(#pixels / height), "\0%0")
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", big_endian(width) .. big_endian(height) .. (layout or "\8\6") .. "\0\0\0")
    .. chunk("IDAT", image_files.deflated(rows))
    .. chunk("IEND", "")
end

--- Blue first and the bottom row first, as TGA and BMP have them.
local function bottom_up_bgra(width, pixels)
  local rows = {}
  for row in pixels:gsub("(.)(.)(.)(.)", "%3%2%1%4"):gmatch(("."):rep(width * 4)) do
    table.insert(rows, 1, row)
  end
  return table.concat(rows)
end

function image_files.tga(width, height, pixels)
  local size = little_endian(width, 2) .. little_endian(height, 2)
  return "\0\0\2" .. ("\0"):rep(9) .. size .. "\32\8" .. bottom_up_bgra(width, pixels)
end

function image_files.bmp(width, height, pixels)
  local parts = { "BM" }
  for _, word in ipairs({ 54 + #pixels, 0, 54, 40, width, height, 32 * 65536 + 1 }) do
    parts[#parts + 1] = little_endian(word, 4)
  end
  return table.concat(parts) .. ("\0"):rep(24) .. bottom_up_bgra(width, pixels)
end

--- `pixels` is red, green, blue and a shared exponent.
function image_files.hdr(width, height, pixels)
  return ("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n"):format(height, width) .. pixels
end

local function from_hex(lines)
  return (
    table.concat(lines):gsub("..", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  )
end

--- Two pixels by two: red and green above, blue and half-clear white below.
image_files.CORNERS = "\255\0\0\255\0\255\0\255\0\0\255\255\255\255\255\128"

--- CORNERS, lossless.
image_files.WEBP = from_hex({
  "5249464630000000574542505650384c230000002f014000101f201048de1f3a8df9171014fc1f9d80a0e8bae522",
  "660fc20d1822fa1f0200",
})

--- Eight pixels by eight of 200, 100, 50.
image_files.JPEG = from_hex({
  "ffd8ffe000104a46494600010100000100010000ffdb004300020101010101020101010202020202040302020202",
  "0504040304060506060605060606070908060709070606080b08090a0a0a0a0a06080b0c0b0a0c090a0a0affdb00",
  "4301020202020202050303050a0706070a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a",
  "0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0affc00011080008000803012200021101031101ffc4001f000001",
  "0501010101010100000000000000000102030405060708090a0bffc400b510000201030302040305050404000001",
  "7d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25",
  "262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a8384",
  "85868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5",
  "d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000",
  "000102030405060708090a0bffc400b5110002010204040304070504040001027700010203110405213106124151",
  "0761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a43",
  "4445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a929394959697",
  "98999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8",
  "e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00cfa28a2bf95cfed83fffd9",
})

--- The same as JPEG, in CMYK.
image_files.CMYK_JPEG = from_hex({
  "ffd8ffee000e41646f626500640000000000ffdb004300" .. ("01"):rep(64),
  "ffc000140800080008044311004d11005911004b1100ffc4001500010100000000000000000000000000000a08",
  "ffc40014100100000000000000000000000000000000ffda000e0443004d0059004b00003f0048087c63cfe1ffd9",
})

--- Eight pixels by eight of a grey of 90.
image_files.PROGRESSIVE_JPEG = from_hex({
  "ffd8ffe000104a46494600010100000100010000ffdb004300010101010101010101010101010101010101010101",
  "01010101010101010101010101010101010101010101010101010101010101010101010101010101010101ffc200",
  "0b080008000801011100ffc40014000100000000000000000000000000000008ffda000801010000000133ff00ff",
  "c40014100100000000000000000000000000000000ffda00080101000105027fffc4001410010000000000000000",
  "0000000000000000ffda0008010100063f027fffc40014100100000000000000000000000000000000ffda000801",
  "0100013f217fffda00080101000000107fffc40014100100000000000000000000000000000000ffda0008010100",
  "013f107fffd9",
})

--- Greys of 40 and 200, the first of which is declared transparent.
image_files.KEYED_GREY_PNG = from_hex({
  "89504e470d0a1a0a0000000d4948445200000002000000010800000000d14920560000000274524e5300284326",
  "65c20000000b49444154789c63d0380100011b00f1a209ff000000000049454e44ae426082",
})

image_files.LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:"
  .. ("0"):rep(64)
  .. "\nsize 12345\n"

image_files.little_endian = little_endian

return image_files
