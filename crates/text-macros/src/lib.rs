//! The `message!` macro, which `flagfall-text` exports and documents.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, LitStr, Token};

/// Makes a `Message` from a template and arguments, written as for `format!`.
#[proc_macro]
pub fn message(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let call = syn::parse_macro_input!(input as Call);
    expand(call).unwrap_or_else(Error::into_compile_error).into()
}

struct Call {
    template: LitStr,
    /// Each argument with its key: its name, or its position from 0.
    arguments: Vec<(String, Expr)>,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (template, mut arguments) = (input.parse()?, Vec::new());
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let mut key = arguments.len().to_string();
            if input.peek(Ident) && input.peek2(Token![=]) && !input.peek2(Token![==]) {
                key = input.parse::<Ident>()?.to_string();
                input.parse::<Token![=]>()?;
            }
            arguments.push((key, input.parse()?));
        }
        Ok(Self { template, arguments })
    }
}

fn expand(Call { template, mut arguments }: Call) -> syn::Result<TokenStream> {
    let mut values = Vec::new();
    for (key, format) in placeholders(&template.value()) {
        let value = match arguments.iter().position(|(given, _)| *given == key) {
            Some(place) => arguments.remove(place).1,
            None => captured(&key, &template)?,
        };
        values.push(match format {
            Some(format) => quote!((#key, ::std::format!(#format, #value).into())),
            None => quote!((#key, (#value).to_argument())),
        });
    }
    if let Some((_, unused)) = arguments.first() {
        return Err(Error::new_spanned(unused, "the template has no place for this argument"));
    }
    Ok(quote!({
        #[allow(unused_imports)]
        use ::flagfall_text::ToArgument as _;
        ::flagfall_text::Message::new(#template, ::std::vec![#(#values),*])
    }))
}

/// The variable that a placeholder names, as seen from where the template is written.
fn captured(key: &str, template: &LitStr) -> syn::Result<Expr> {
    let mut name: Ident = syn::parse_str(key)
        .map_err(|_| Error::new_spanned(template, format!("argument {key} is missing")))?;
    name.set_span(template.span());
    Ok(syn::parse_quote!(#name))
}

/// Each key in a template, once, with its format if it has one, such as `{:?}`.
fn placeholders(template: &str) -> Vec<(String, Option<String>)> {
    let (mut found, mut position) = (Vec::<(String, _)>::new(), 0);
    for (inside, _) in template.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        let (key, format) = match inside.split_once(':') {
            Some((key, format)) => (key, Some(format!("{{:{format}}}"))),
            None => (inside, None),
        };
        let key = if key.is_empty() { position.to_string() } else { key.to_owned() };
        position += usize::from(key == position.to_string());
        if found.iter().all(|(earlier, _)| *earlier != key) {
            found.push((key, format));
        }
    }
    found
}
