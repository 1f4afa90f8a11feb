use std::io::{self, Cursor};

use image::{DynamicImage, ImageDecoder as _, ImageReader};
use resvg::{tiny_skia, usvg};

use crate::platform::{LONGEST_SIDE, Pixels};

const MOST_DECODED_BYTES: u64 = 128 << 20;

/// Any text in an SVG picture is set in `font`.
pub async fn decode_picture(
    bytes: &[u8],
    media_type: &str,
    font: &'static [u8],
) -> io::Result<Pixels> {
    if media_type == "image/svg+xml" {
        drawing(bytes, font)
    } else {
        bitmap(bytes).map_err(io::Error::other)
    }
}

fn bitmap(bytes: &[u8]) -> image::ImageResult<Pixels> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    if decoder.total_bytes() > MOST_DECODED_BYTES {
        return Err(io::Error::other("it has too many pixels").into());
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let width = image.width() as f32;
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    Ok(Pixels {
        size: [image.width() as usize, image.height() as usize],
        rgba: image.into_rgba8().into_raw(),
        width,
    })
}

fn drawing(bytes: &[u8], font: &'static [u8]) -> io::Result<Pixels> {
    let mut options = usvg::Options::default();
    // It would read any file that the picture names.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    options.fontdb_mut().load_font_data(font.to_vec());
    options.font_resolver.select_font = Box::new(|_, fonts| Some(fonts.faces().next()?.id));
    let tree = usvg::Tree::from_data(bytes, &options).map_err(io::Error::other)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (LONGEST_SIDE as f32 / width.max(height)).min(2.0);
    let size = [width, height].map(|side| (scale * side).ceil() as u32);
    let mut pixels = tiny_skia::Pixmap::new(size[0], size[1])
        .ok_or_else(|| io::Error::other("it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(Pixels { size: size.map(|side| side as usize), rgba: pixels.take_demultiplied(), width })
}
