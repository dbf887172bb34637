format: 3
description: A wheel that no recipe knows, for `armbuild verify`
product: wheel
package: []
verify: [[python, $shared/import_all.py, $package]]
