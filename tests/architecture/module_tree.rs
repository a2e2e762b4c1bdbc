//! The modules of one crate: what each defines, imports and mentions, apart from its test code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree};

/// The segments of a path such as `crate::a::B`.
pub type Segments = Vec<String>;

/// An index into [`ModuleTree::modules`]. The crate's root is 0.
pub type ModuleId = usize;

#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    parent: Option<ModuleId>,
    children: BTreeMap<String, ModuleId>,
    definitions: BTreeSet<String>,
    /// A macro may define names that `definitions` lacks.
    calls_item_macro: bool,
    /// The path behind each name that a `use` binds.
    imports: BTreeMap<String, Segments>,
    /// The path before each `::*`.
    globs: Vec<Segments>,
    /// Every path in a `use`, and every other path of several segments.
    pub mentions: Vec<Segments>,
}

pub struct ModuleTree {
    pub modules: Vec<Module>,
}

impl ModuleTree {
    pub fn parse(root: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Self {
        let modules = vec![Module { file: root.to_owned(), ..Module::default() }];
        let folder = root.parent().unwrap().to_owned();
        let mut collector = Collector { modules, current: 0, folder, read };
        collector.visit_source(root);
        Self { modules: collector.modules }
    }

    /// The module that defines what the path names, after following re-exports. `None` if the path
    /// leaves the crate, or names only a module.
    pub fn resolve(&self, from: ModuleId, path: &[String]) -> Option<ModuleId> {
        self.resolve_avoiding(from, path, &mut BTreeSet::new())
    }

    /// Whether the path starts with a name that only a macro can have defined in this module.
    fn may_generate(&self, module: ModuleId, path: &[String]) -> bool {
        let Module { calls_item_macro, children, imports, .. } = &self.modules[module];
        let is_unknown = |name: &String| {
            name != "super" && !children.contains_key(name) && !imports.contains_key(name)
        };
        *calls_item_macro && path.first().is_some_and(is_unknown)
    }

    /// `visited` ends the search where imports lead back to themselves, as `use csv::csv` does.
    fn resolve_avoiding(
        &self,
        from: ModuleId,
        path: &[String],
        visited: &mut BTreeSet<(ModuleId, String)>,
    ) -> Option<ModuleId> {
        let (module, (name, rest)) = (&self.modules[from], path.split_first()?);
        let next = match name.as_str() {
            "*" => return Some(from),
            "crate" => Some(0),
            "self" => Some(from),
            "super" => module.parent,
            // A function may share its name with a module, which only a longer path can mean.
            _ => module.children.get(name).copied().filter(|_| !rest.is_empty()),
        };
        if let Some(next) = next {
            let found = self.resolve_avoiding(next, rest, visited);
            found.or(self.may_generate(next, rest).then_some(next))
        } else if module.definitions.contains(name) {
            Some(from)
        } else if !visited.insert((from, name.clone())) {
            None
        } else if let Some(import) = module.imports.get(name) {
            self.resolve_avoiding(from, &[import, rest].concat(), visited)
        } else {
            let through = |glob| self.resolve_avoiding(from, &[glob, path].concat(), visited);
            module.globs.iter().map(Vec::as_slice).find_map(through)
        }
    }
}

struct Collector<'a> {
    modules: Vec<Module>,
    current: ModuleId,
    /// Where the files of the current module's children are.
    folder: PathBuf,
    read: &'a dyn Fn(&Path) -> Option<String>,
}

impl Collector<'_> {
    fn module(&mut self) -> &mut Module {
        &mut self.modules[self.current]
    }

    fn visit_source(&mut self, file: &Path) {
        let text = (self.read)(file).unwrap_or_else(|| panic!("cannot read {}", file.display()));
        let syntax =
            syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.visit_file(&syntax);
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.add_use(path, &inner.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.module().globs.push(path.clone());
                path.push("*".to_owned());
                return self.module().mentions.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((last != "self").then(|| last.to_string()));
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().imports.insert(name, path.clone());
        self.module().mentions.push(path);
    }

    fn add_mention(&mut self, path: Segments) {
        // A single name is a local, or is defined or imported in this module.
        if path.len() > 1 {
            self.module().mentions.push(path);
        }
    }

    /// A macro's arguments have no syntax tree, so paths are picked out of their tokens.
    fn add_paths_in_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens {
            if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 || !matches!(token, TokenTree::Ident(_)) {
                self.add_mention(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_paths_in_tokens(group.stream()),
                _ => {}
            }
        }
        self.add_mention(path);
    }
}

impl Visit<'_> for Collector<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Union(item) => (&item.attrs, Some(&item.ident)),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Impl(item) => (&item.attrs, None),
            Item::Mod(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            _ => return,
        };
        if !is_test_only(attributes) {
            self.module().definitions.extend(name.map(ToString::to_string));
            self.module().calls_item_macro |= matches!(item, Item::Macro(_)) && name.is_none();
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if is_test_only(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let (name, parent, child) = (item.ident.to_string(), self.current, self.modules.len());
        self.folder.push(&name);
        let file = match item.content {
            Some(_) => self.module().file.clone(),
            None => Some(self.folder.with_extension("rs"))
                .filter(|file| (self.read)(file).is_some())
                .unwrap_or_else(|| self.folder.join("mod.rs")),
        };
        self.module().children.insert(name, child);
        self.modules.push(Module { file: file.clone(), parent: Some(parent), ..Module::default() });
        self.current = child;
        match &item.content {
            Some((_, items)) => items.iter().for_each(|item| self.visit_item(item)),
            None => self.visit_source(&file),
        }
        self.current = parent;
        self.folder.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        self.visit_path(&invocation.path);
        self.add_paths_in_tokens(invocation.tokens.clone());
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
    })
}
