//! Renders an SVG file at a size at which its walls survive. It opens nothing that the file names.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use image::{
    DynamicImage, ImageDecoder, RgbaImage,
    imageops::{FilterType, resize},
};
use mazeway_grid::InputError;
use resvg::{
    tiny_skia::{Color, Pixmap, Transform},
    usvg::{self, Group, ImageHrefResolver, Node, Resolvers, Tree},
};

use super::{drawing, open, undecodable};

const MAX_BYTES: usize = 1 << 26;
const MAX_DEPTH: u32 = 64;
/// The most pixels that are rendered, and the most in all the embedded pictures together.
const MAX_PIXELS: u64 = 1 << 26;
/// The most pixels that the boxes round all the shapes may cover, which bounds the time taken.
const MAX_WORK: f32 = (1u64 << 31) as f32;
/// What any shape counts as, in pixels.
const LEAST_WORK: f32 = 1024.0;
/// A drawing is enlarged until its thinnest line and its longer side have this many pixels.
const LEAST_LINE: f32 = 2.0;
const LEAST_SIDE: f32 = 256.0;
/// Shadows and arrowheads are no walls, and a few bytes of either can take hours to render.
const STYLE: &str = "* { filter: none !important; marker-start: none !important; \
    marker-mid: none !important; marker-end: none !important }";

pub(super) fn is_xml(file: &[u8]) -> bool {
    file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file).trim_ascii_start().starts_with(b"<")
}

/// The drawing on white.
pub(super) fn render(file: &[u8]) -> Result<DynamicImage, InputError> {
    if file.len() > MAX_BYTES {
        return Err(too_complex("it is longer than 64 MiB"));
    }
    // Text is not drawn, so its encoding does not matter.
    let text = String::from_utf8_lossy(file);
    let tree = parse(drawing::svg(&text).as_deref().unwrap_or(text.trim_start()))?;
    let has_cells = crate::exact::is_svg_of_cells(file);
    let scale = if has_cells { 1.0 } else { scale(&tree) };
    let size = [tree.size().width(), tree.size().height()].map(|side| (side * scale).ceil());
    let mut work = MAX_WORK;
    if !is_affordable(tree.root(), scale, size, &mut work) {
        return Err(too_complex("it has too many large shapes"));
    }
    let [width, height] = size.map(|side| side as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| undecodable("it has no area"))?;
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let image = RgbaImage::from_raw(width, height, pixmap.take());
    let image = image.expect("a pixmap has four bytes a pixel");
    if has_cells {
        let [columns, rows] = [width, height].map(|side| side.div_ceil(drawing::SVG_ZOOM));
        return Ok(resize(&image, columns, rows, FilterType::Nearest).into());
    }
    Ok(image.into())
}

fn parse(text: &str) -> Result<Tree, InputError> {
    let (embedded, has_links) = (AtomicU64::new(0), AtomicBool::new(false));
    let resolve_data = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|mime, data, options, resolvers| {
            // An embedded SVG has a cost too, or such files could nest without end.
            let (width, height) = match is_xml(&data) {
                true => (1024, 1024),
                false => open(&data).ok()?.dimensions(),
            };
            let pixels = u64::from(width) * u64::from(height);
            let fits = embedded.fetch_add(pixels, Relaxed) + pixels <= MAX_PIXELS;
            fits.then(|| resolve_data(mime, data, options, resolvers))?
        }),
        resolve_string: Box::new(|_, _, _| {
            has_links.store(true, Relaxed);
            None
        }),
    };
    let style_sheet = Some(STYLE.into());
    let options = usvg::Options { style_sheet, max_depth: MAX_DEPTH, ..Default::default() };
    let tree = Tree::from_str(text, &options, &Resolvers { image_href });
    let tree = tree.map_err(|error| match error {
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            too_complex("it is nested too deeply, or too long")
        }
        error => undecodable(error),
    })?;
    if embedded.into_inner() > MAX_PIXELS {
        return Err(too_complex("the pictures in it have more than 2^26 pixels"));
    }
    if has_links.into_inner() && !tree.root().has_children() {
        return Err(InputError::new("the SVG only links to other files, which are not opened")
            .help("give the picture that it links to"));
    }
    Ok(tree)
}

/// The pixels for each of the drawing's own. It is a power of two, so crisp edges stay crisp.
fn scale(tree: &Tree) -> f32 {
    let (width, height) = (tree.size().width(), tree.size().height());
    let wanted = (LEAST_LINE / thinnest_line(tree.root())).max(LEAST_SIDE / width.max(height));
    let most = (MAX_PIXELS as f32 / width / height).sqrt().min(65_536.0 / width.max(height));
    wanted.log2().ceil().max(0.0).min(most.log2().floor()).exp2()
}

/// The least width of a stroke, leaving out those that are too faint to be walls.
fn thinnest_line(group: &Group) -> f32 {
    let widths = group.children().iter().filter_map(|node| match node {
        Node::Group(group) if group.opacity().get() > 0.5 => Some(thinnest_line(group)),
        Node::Path(path) => {
            let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.5)?;
            let (across, down) = path.abs_transform().get_scale();
            Some(stroke.width().get() * across.min(down))
        }
        _ => None,
    });
    widths.fold(f32::INFINITY, f32::min)
}

/// Takes the area of each shape and layer from `work`, and says whether any is left.
fn is_affordable(group: &Group, scale: f32, size: [f32; 2], work: &mut f32) -> bool {
    group.children().iter().all(|node| {
        let area = node.abs_stroke_bounding_box().map_or(0.0, |it| {
            (it.width() * scale).min(size[0]) * (it.height() * scale).min(size[1])
        });
        let layers = match node {
            Node::Group(group) => f32::from(group.should_isolate()),
            _ => 1.0,
        };
        *work -= LEAST_WORK + layers * area;
        let mut affordable = *work > 0.0;
        node.subroots(|root| affordable = affordable && is_affordable(root, scale, size, work));
        affordable && !matches!(node, Node::Group(it) if !is_affordable(it, scale, size, work))
    })
}

fn too_complex(reason: &str) -> InputError {
    InputError::new(format!("the SVG is too complex to render: {reason}")).help("save it as PNG")
}
